package sdk

// identityKeys are the fields by which Kubernetes tells list items apart, the most specific first.
var identityKeys = []string{"mountPath", "devicePath", "containerPort", "name", "key", "topologyKey", "ip", "type"}

// pairItems finds where the items of an edited list came from, as a map from
// their new index to their old one. Go values carry no identity, so it goes by
// content, from the surest evidence to the weakest.
func pairItems(before, after []any) map[int]int {
	pairs := make(map[int]int, len(after))
	taken := make([]bool, len(before))
	inPlace := func(from, to int) bool { return from == to && len(before) == len(after) }
	for _, likeness := range []func(from, to int) int{
		func(from, to int) int { return score(inPlace(from, to) && equal(before[from], after[to]), 0) },
		func(from, to int) int { return score(equal(before[from], after[to]), 0) },
		func(from, to int) int { return sameIdentity(before[from], after[to]) },
		func(from, to int) int { return mostlySame(before[from], after[to]) },
		func(from, to int) int {
			return score(inPlace(from, to) && identityKey(before[from]) == "" && identityKey(after[to]) == "", 0)
		},
	} {
		for to := range after {
			if _, paired := pairs[to]; paired {
				continue
			}
			best := 0
			for from := range before {
				if taken[from] {
					continue
				}
				if like := likeness(from, to); like > best {
					best, pairs[to] = like, from
				}
			}
			if best > 0 {
				taken[pairs[to]] = true
			}
		}
	}
	return pairs
}

// score is 0 for no match. Among matches, more shared fields win.
func score(matches bool, shared int) int {
	if !matches {
		return 0
	}
	return 1 + shared
}

func identityKey(item any) string {
	object, _ := item.(map[string]any)
	for _, key := range identityKeys {
		if _, ok := object[key]; ok {
			return key
		}
	}
	return ""
}

func sameIdentity(a, b any) int {
	key := identityKey(a)
	if key == "" || key != identityKey(b) || !equal(a.(map[string]any)[key], b.(map[string]any)[key]) {
		return 0
	}
	shared, _ := compare(a, b)
	return score(true, shared)
}

// mostlySame matches an item that was only renamed, or that kept most of its content.
func mostlySame(a, b any) int {
	shared, differing := compare(a, b)
	if identityKey(a) == "" {
		return score(shared > 0 && shared >= differing, shared)
	}
	return score(differing == 1 || shared > differing, shared)
}

// compare counts the scalar values that two items share, and those in which they differ.
func compare(a, b any) (shared, differing int) {
	add := func(a, b any) {
		s, d := compare(a, b)
		shared, differing = shared+s, differing+d
	}
	objectA, isObjectA := a.(map[string]any)
	objectB, isObjectB := b.(map[string]any)
	listA, isListA := a.([]any)
	listB, isListB := b.([]any)
	switch {
	case isObjectA && isObjectB:
		for key, value := range objectA {
			add(value, objectB[key])
		}
		for key := range objectB {
			if _, ok := objectA[key]; !ok {
				differing++
			}
		}
	case isListA && isListB:
		for i := range min(len(listA), len(listB)) {
			add(listA[i], listB[i])
		}
		differing += score(len(listA) != len(listB), 0)
	case equal(a, b):
		shared++
	default:
		differing++
	}
	return shared, differing
}

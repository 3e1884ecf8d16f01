package localcluster

var RequireLoopback = requireLoopback

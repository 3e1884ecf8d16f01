---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: workerresourcetemplates.temporal.io
spec:
  group: temporal.io
  names:
    kind: WorkerResourceTemplate
    listKind: WorkerResourceTemplateList
    plural: workerresourcetemplates
    shortNames:
    - wrt
    singular: workerresourcetemplate
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.workerDeployment
      name: Worker
      type: string
    - jsonPath: .spec.template.kind
      name: Kind
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          WorkerResourceTemplate attaches one copy of a resource, such as an
          autoscaler, to each running version of a WorkerDeployment.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: The resource, and the workers that get it.
            properties:
              allowScaleToZero:
                description: |-
                  Allows minReplicaCount: 0 and idleReplicaCount: 0 on a ScaledObject with a temporal trigger (KEDA 2.20 or later).
                  A running activity shows no backlog, so cooldownPeriod must be longer than the longest activity.
                type: boolean
              overrides:
                description: JSON merge patches over the template, by the version's
                  state.
                properties:
                  current:
                    description: For the current version.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  draining:
                    description: For every other version that still has Pods.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  ramping:
                    description: For a version that is being rolled out, from its
                      first Pod until it is current.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              template:
                description: |-
                  The resource, with apiVersion and kind, and no name or namespace. An empty scaleTargetRef or
                  spec.selector.matchLabels is filled in for each version, and so are tokens such as __TEMPORAL_WORKER_BUILD_ID__.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              temporalWorkerDeploymentRef:
                description: The older name of workerDeploymentRef.
                properties:
                  name:
                    description: The WorkerDeployment's name.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              workerDeploymentRef:
                description: The WorkerDeployment in this namespace whose versions
                  get a copy. It cannot be changed.
                properties:
                  name:
                    description: The WorkerDeployment's name.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              workerGroups:
                description: The worker groups that each get a copy. The default is
                  all of them.
                items:
                  maxLength: 24
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: set
            required:
            - template
            type: object
            x-kubernetes-validations:
            - message: set exactly one of workerDeploymentRef and temporalWorkerDeploymentRef
              rule: has(self.workerDeploymentRef) != has(self.temporalWorkerDeploymentRef)
            - message: workerDeploymentRef is immutable; create another template for
                the other WorkerDeployment
              rule: '(has(self.workerDeploymentRef) ? self.workerDeploymentRef.name
                : has(self.temporalWorkerDeploymentRef) ? self.temporalWorkerDeploymentRef.name
                : ''-'') == (has(oldSelf.workerDeploymentRef) ? oldSelf.workerDeploymentRef.name
                : has(oldSelf.temporalWorkerDeploymentRef) ? oldSelf.temporalWorkerDeploymentRef.name
                : ''-'')'
          status:
            default: {}
            description: Which versions have their copy.
            properties:
              conditions:
                description: Ready says whether every running version has its copy.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      default: ""
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                default: -1
                description: The generation that this status describes, or -1 until
                  the operator has seen the resource.
                format: int64
                type: integer
              versions:
                description: One entry for each copy.
                items:
                  description: TemplateCopyStatus describes one copy of a template.
                  properties:
                    applyError:
                      description: Why the copy could not be applied.
                      type: string
                    buildID:
                      description: The version that the copy belongs to.
                      type: string
                    lastAppliedGeneration:
                      description: The template's generation when the copy was last
                        in step with it.
                      format: int64
                      type: integer
                    lastAppliedHash:
                      description: Accepted for temporal-worker-controller's sake.
                      type: string
                    lastTransitionTime:
                      description: When this entry last changed.
                      format: date-time
                      type: string
                    resourceName:
                      description: The copy's name.
                      type: string
                  required:
                  - buildID
                  - lastTransitionTime
                  type: object
                type: array
              workerDeployment:
                description: The WorkerDeployment that the template refers to, by
                  either field.
                type: string
            type: object
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.workerDeploymentRef.name
    - jsonPath: .spec.temporalWorkerDeploymentRef.name
    served: true
    storage: true
    subresources:
      status: {}

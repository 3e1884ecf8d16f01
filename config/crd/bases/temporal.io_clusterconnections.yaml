---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: clusterconnections.temporal.io
spec:
  group: temporal.io
  names:
    kind: ClusterConnection
    listKind: ClusterConnectionList
    plural: clusterconnections
    singular: clusterconnection
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.hostPort
      name: Host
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
          ClusterConnection is a Connection that every namespace may use. Its Secrets
          are read in the namespace of each WorkerDeployment that uses it.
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
            description: The server's address and credentials. An edit reaches every
              version that uses this connection, and replaces its Pods.
            properties:
              apiKeySecretRef:
                description: The key of a Secret that holds an API key.
                properties:
                  key:
                    description: key is the key of the secret to select from.  Must
                      be a valid secret key.
                    type: string
                  name:
                    default: ""
                    description: |-
                      name of the referent.
                      This field is effectively required, but due to backwards compatibility is
                      allowed to be empty. Instances of this type with an empty value here are
                      almost certainly wrong.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                    type: string
                  optional:
                    description: optional specifies whether the Secret or its key
                      must be defined
                    type: boolean
                required:
                - key
                type: object
                x-kubernetes-map-type: atomic
              hostPort:
                description: The server, as host:port with no scheme.
                maxLength: 300
                type: string
                x-kubernetes-validations:
                - message: must be host:port with no scheme, such as temporal.example.com:7233
                  rule: self.matches('^[a-zA-Z0-9.-]+:[0-9]+$')
              mutualTLSSecretRef:
                description: A Secret with tls.crt and tls.key, and optionally ca.crt,
                  which adds to the system's roots.
                properties:
                  name:
                    description: The Secret's name.
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              operatorCredentials:
                description: Credentials for the operator alone. The ones beside hostPort
                  then go only to workers.
                properties:
                  apiKeySecretRef:
                    description: The key of a Secret that holds an API key.
                    properties:
                      key:
                        description: key is the key of the secret to select from.  Must
                          be a valid secret key.
                        type: string
                      name:
                        default: ""
                        description: |-
                          name of the referent.
                          This field is effectively required, but due to backwards compatibility is
                          allowed to be empty. Instances of this type with an empty value here are
                          almost certainly wrong.
                          More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                        type: string
                      optional:
                        description: optional specifies whether the Secret or its
                          key must be defined
                        type: boolean
                    required:
                    - key
                    type: object
                    x-kubernetes-map-type: atomic
                  mutualTLSSecretRef:
                    description: A Secret with tls.crt and tls.key, and optionally
                      ca.crt, which adds to the system's roots.
                    properties:
                      name:
                        description: The Secret's name.
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: Only one of mutualTLSSecretRef or apiKeySecretRef may be
                    set
                  rule: '!(has(self.mutualTLSSecretRef) && has(self.apiKeySecretRef))'
              tls:
                description: TLS settings. Any credential turns TLS on; so does this
                  field alone, even when empty.
                properties:
                  caCertSecretRef:
                    description: A Secret with the certificate of a private CA, for
                      the operator and the workers.
                    properties:
                      key:
                        description: The key. The default is ca.crt.
                        type: string
                      name:
                        description: The Secret's name.
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  serverName:
                    description: The name that the certificate must have, when it
                      is not the host's.
                    pattern: ^[a-zA-Z0-9.-]+$
                    type: string
                type: object
            required:
            - hostPort
            type: object
            x-kubernetes-validations:
            - message: Only one of mutualTLSSecretRef or apiKeySecretRef may be set
              rule: '!(has(self.mutualTLSSecretRef) && has(self.apiKeySecretRef))'
          status:
            description: Whether the connection works.
            properties:
              certificateExpiresAt:
                description: When the first of its client certificates expires.
                format: date-time
                type: string
              conditions:
                description: Ready says whether the Secrets are usable and the server
                  answers.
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
                description: The generation that this status describes.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}

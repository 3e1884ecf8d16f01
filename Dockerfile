FROM --platform=$BUILDPLATFORM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
# What --version prints. The build context has no git history to take it from.
ARG VERSION=devel
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/shiftwork-operator/shiftwork/internal/version.release=$VERSION" \
    -o /shiftwork ./cmd/shiftwork

FROM scratch
# The public roots, for Temporal Cloud.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /shiftwork /shiftwork
USER 65532:65532
ENTRYPOINT ["/shiftwork"]

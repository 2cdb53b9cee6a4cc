#!/bin/sh
# Generates the four clients into the folder given. `make clients` runs it with the generators on PATH.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
spec=$root/openapi/openapi.json
out=$1
rm -rf "$out/python" "$out/typescript" "$out/kotlin" "$out/swift"
mkdir -p "$out"

openapi-python-client generate --path "$spec" --config "$root/openapi/python-client.yaml" \
  --meta setup --output-path "$out/python" --fail-on-warning

npm ci --silent --prefix "$root/examples"
# Without the flag, every field that has a default would be a required one.
"$root/examples/node_modules/.bin/openapi-typescript" "$spec" --default-non-nullable=false \
  --output "$out/typescript/schema.d.ts"

export JAVA_TOOL_OPTIONS="${JAVA_TOOL_OPTIONS:-} -Dlog.level=warn"
openapi-generator-cli generate --input-spec "$spec" --generator-name kotlin --output "$out/kotlin" \
  --additional-properties packageName=thirtyone.client,artifactId=thirty-one-client
openapi-generator-cli generate --input-spec "$spec" --generator-name swift6 --output "$out/swift" \
  --additional-properties projectName=ThirtyOneClient

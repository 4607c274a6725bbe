#!/usr/bin/env bash
# Installs the peers of the interop tests beside them, unless the same lists are installed already.
set -euo pipefail
cd "$(dirname "$0")"

if [ "$(node -p 'parseInt(process.versions.node)')" -lt 22 ]; then
  echo "The providers' newest SDKs need Node 22 or later, and this is $(node --version). .ci/run uses Node 24." >&2
  exit 1
fi
if ! cmp -s package-lock.json node_modules/.installed; then
  # The CPU runtime ships in the package; the install step would only fetch GPU libraries.
  ONNXRUNTIME_NODE_INSTALL=skip npm ci --no-audit --no-fund
  cp package-lock.json node_modules/.installed
fi
if ! cmp -s requirements.txt .venv/.installed; then
  python3 -m venv .venv
  .venv/bin/pip install --quiet --disable-pip-version-check -r requirements.txt
  cp requirements.txt .venv/.installed
fi

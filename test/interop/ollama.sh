#!/usr/bin/env bash
# Serves SmolLM2-135M-Instruct as "smol" through Ollama on loopback, until it is stopped: ollama.sh PORT
# The first run installs Ollama with micromamba and converts the model from Hugging Face.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache="${XDG_CACHE_HOME:-$HOME/.cache}/toolreg-ci"
ollama="$cache/ollama/bin/ollama"
modelfile="$here/fixtures/smol.Modelfile"
revision=$(cksum <"$modelfile" | cut -d " " -f 1)
export OLLAMA_HOST="127.0.0.1:$1" OLLAMA_MODELS="$cache/smol-$revision" OLLAMA_NO_CLOUD=1 OLLAMA_CONTEXT_LENGTH=8192

mkdir -p "$cache"
[ -x "$ollama" ] || micromamba create --quiet -y -p "$cache/ollama" -c conda-forge 'ollama=0.24.*=cpu*' >&2

"$ollama" serve >"$cache/ollama-$1.log" 2>&1 &
server=$!
weights=$(mktemp -d)
trap 'kill "$server" 2>/dev/null; rm -rf "$weights"' EXIT
until "$ollama" list >/dev/null 2>&1; do
  kill -0 "$server"
  sleep 0.2
done

if ! "$ollama" show smol >/dev/null 2>&1; then
  python3 -m venv "$weights/client"
  "$weights/client/bin/pip" install --quiet --disable-pip-version-check huggingface_hub >&2
  "$weights/client/bin/hf" download "HuggingFaceTB/SmolLM2-135M-Instruct" --quiet --local-dir "$weights/model" \
    config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json >&2
  cp "$modelfile" "$weights/model/Modelfile"
  "$ollama" create smol --quantize q8_0 --file "$weights/model/Modelfile" >/dev/null 2>&1
fi
rm -rf "$weights"
echo ready
wait "$server"

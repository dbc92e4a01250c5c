#!/usr/bin/env bash
# Installs the browsers that are missing, then builds, checks and tests everything.
# Arguments go to Maven: ./test.sh -Dparity=jvm,node needs no browser.
set -euo pipefail
cd "$(dirname "$0")"

engines=chromium,firefox
for argument in "$@"; do
  case $argument in -Dparity=*) engines=${argument#*=} ;; esac
done

on_path() {
  for name in "$@"; do command -v "$name" >/dev/null && return; done
  return 1
}

for tool in mvn node; do
  on_path $tool || { echo "test.sh needs $tool on the PATH." >&2; exit 1; }
done

# The harness looks for the same names, in Browsers.java.
missing=()
[[ $engines != *chromium* ]] || on_path chromium chromium-browser google-chrome || missing+=(chromium)
[[ $engines != *firefox* ]] || on_path firefox-esr firefox || missing+=(firefox)

if ((${#missing[@]})); then
  echo "Installing ${missing[*]}"
  if grep -qsx 'ID=debian' /etc/os-release; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]/firefox/firefox-esr}"
  else
    version=$(sed -n 's:.*<playwright.version>\(.*\)</playwright.version>.*:\1:p' pom.xml)
    npx --yes "playwright-core@$version" install "${missing[@]}"
  fi
fi

exec mvn verify "$@"

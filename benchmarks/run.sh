#!/usr/bin/env bash
# Runs the benchmarks. See docs/performance.md, or ./run.sh --help.
set -euo pipefail
cd "$(dirname "$0")"

if [[ ${1:-} == --no-build ]]; then
  shift
else
  mvn -q -f .. -Dquick -Dclasspath.phase=compile -pl benchmarks -am compile
fi

main=dev.pronto.benchmarks.report.Compare
if [[ ${1:-} == jmh ]]; then
  main=org.openjdk.jmh.Main
  shift
fi
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
  -cp "target/classes:$(<target/classpath.txt)" $main "$@"

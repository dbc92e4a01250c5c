#!/usr/bin/env bash
# Builds and runs a separate project with each set-up that the manual names.
# Usage: await-plugin/check-setups.sh JDK_HOME...     Needs mvn and gradle on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
(($#)) || { echo "Usage: $0 JDK_HOME..." >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Pronto is installed into a repository of its own, which borrows all else from the user's.
repository=$work/repository
mkdir "$repository"
for group in ~/.m2/repository/*; do
  [[ $group == */dev ]] || ln -s "$group" "$repository"
done
maven() { mvn -q -B -Dmaven.repo.local="$repository" "$@"; }
maven -f "$root" -Dquick -Dmaven.test.skip -pl jvm-platform,await-plugin -am install

jar() { echo "$repository/$1"/*/*.jar; }
plugin=$(jar dev/pronto/pronto-await)
pronto=$(jar dev/pronto/pronto-core):$(jar dev/pronto/pronto-jvm)
lombok=$repository/org/projectlombok/lombok/1.18.48/lombok-1.18.48.jar
ecj=$repository/org/eclipse/jdt/ecj/3.46.100/ecj-3.46.100.jar

use_lombok() { cp src/lombok/java/app/* src/main/java/app; }
# Core's annotations are not on a user's class path, which -Xlint:classfile would point out.
compile() { javac -Xlint:all,-classfile -Werror -d classes "$@" src/main/java/app/*.java; }

plain_javac() { compile -cp "$pronto" -processorpath "$plugin"; }
javac_with_the_plugin_as_a_module() { compile -cp "$pronto" --processor-module-path "$plugin"; }
javac_with_lombok_first() { use_lombok; compile -cp "$pronto:$lombok" -processorpath "$lombok:$plugin"; }
javac_with_lombok_last() { use_lombok; compile -cp "$pronto:$lombok" -processorpath "$plugin:$lombok"; }
plain_maven() { maven compile; mv target/classes .; }
maven_with_error_prone_and_lombok() {
  use_lombok
  cp -r "$root/.mvn" . # The options that Error Prone itself needs.
  maven -Pwith-others compile
  mv target/classes .
}
eclipse_compiler() {
  java -jar "$ecj" -17 -cp "$pronto" -d classes src/main/java
  java -cp "$plugin:$pronto" dev.pronto.await.RewriteClasses classes
}
gradle_and_again_incrementally() {
  build() { gradle -q --no-daemon --offline -g "$work/gradle" -Dmaven.repo.local="$repository" classes; }
  build
  sed -i.old 's/private Source() {}/& static void added() {}/' src/main/java/app/Source.java
  build
  mv build/classes/java/main classes
}

for jdk in "$@"; do
  for setup in plain_javac javac_with_the_plugin_as_a_module javac_with_lombok_first \
    javac_with_lombok_last plain_maven maven_with_error_prone_and_lombok eclipse_compiler \
    gradle_and_again_incrementally; do
    rm -rf "$work/project"
    cp -r "$root/await-plugin/src/test/setups" "$work/project"
    (
      export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH
      cd "$work/project"
      $setup
      printed=$(java -cp "classes:$pronto" app.Main)
      [[ $printed == "sum 3, cleaned up, timed out" ]] || { echo "$setup printed: $printed" >&2; exit 1; }
    )
    echo "ok: $setup on $jdk"
  done
done

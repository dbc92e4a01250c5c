<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.pronto</groupId>
  <artifactId>pronto-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Pronto</name>
  <description>Async/await for Java that runs the same on the JVM and, through TeaVM, in browsers and Node.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>core</module>
    <module>jvm-platform</module>
    <module>js-platform</module>
    <module>browser-harness</module>
    <module>await-plugin</module>
    <module>js-tests</module>
    <module>concurrency-tests</module>
    <module>benchmarks</module>
    <module>examples</module>
    <module>docs</module>
    <module>packaging-tests</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed time stamp makes the jars reproducible. -->
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- Modules that only test or show the library set this. -->
    <unpublished>false</unpublished>
    <maven.install.skip>${unpublished}</maven.install.skip>
    <maven.deploy.skip>${unpublished}</maven.deploy.skip>
    <maven.source.skip>${unpublished}</maven.source.skip>
    <maven.javadoc.skip>${unpublished}</maven.javadoc.skip>
    <teavm.version>0.16.0</teavm.version>
    <playwright.version>1.64.0</playwright.version>
    <jmh.version>1.37</jmh.version>
    <!-- The last version that runs on JDK 17. -->
    <formatter.version>1.28.0</formatter.version>
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/target/generated.*</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:JSpecifyMode=true</nullaway>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-jvm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-js</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-await</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-browser-harness</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pronto</groupId>
        <artifactId>pronto-examples</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-interop</artifactId>
        <version>${teavm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-jso-apis</artifactId>
        <version>${teavm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-classlib</artifactId>
        <version>${teavm.version}</version>
      </dependency>
      <dependency>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-tooling</artifactId>
        <version>${teavm.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <!-- Tests compile and run on the class path, as TeaVM does. -->
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.3</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <properties>
              <!-- Otherwise Jupiter skips a test that returns an Async, with only a warning. -->
              <configurationParameters>junit.platform.discovery.issue.severity.critical=WARNING</configurationParameters>
            </properties>
            <!-- Names the engine of each parity test in the reports. -->
            <statelessTestsetReporter
                implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
              <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
            </statelessTestsetReporter>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <plugin>
          <groupId>org.teavm</groupId>
          <artifactId>teavm-maven-plugin</artifactId>
          <version>${teavm.version}</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <!-- Lets one test be named while the modules it depends on are built too. -->
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
      </properties>
    </profile>

    <profile>
      <!-- The examples module runs the demo. Checks would only delay it. -->
      <id>demo</id>
      <properties>
        <spotless.check.skip>true</spotless.check.skip>
        <errorprone>-Xplugin:ErrorProne -XepDisableAllChecks</errorprone>
        <nullaway>-Xep:NullAway:OFF</nullaway>
      </properties>
      <build>
        <defaultGoal>process-classes</defaultGoal>
      </build>
    </profile>

    <profile>
      <id>formatter-for-new-jdks</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <formatter.version>1.30.0</formatter.version>
      </properties>
    </profile>

    <profile>
      <!-- These JDKs cannot read type annotations from class files, and NullAway refuses them. -->
      <id>no-nullaway-before-17.0.19</id>
      <activation>
        <jdk>[17,17.0.19)</jdk>
      </activation>
      <properties>
        <nullaway>-Xep:NullAway:OFF</nullaway>
      </properties>
    </profile>

    <profile>
      <id>no-nullaway-before-21.0.8</id>
      <activation>
        <jdk>[18,21.0.8)</jdk>
      </activation>
      <properties>
        <nullaway>-Xep:NullAway:OFF</nullaway>
      </properties>
    </profile>

    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <!-- Makes javac run again over classes that a quick build left unchecked. -->
            <artifactId>maven-clean-plugin</artifactId>
            <executions>
              <execution>
                <id>forget-what-was-compiled</id>
                <phase>initialize</phase>
                <goals>
                  <goal>clean</goal>
                </goals>
                <configuration>
                  <excludeDefaultDirectories>true</excludeDefaultDirectories>
                  <filesets>
                    <fileset>
                      <directory>${project.build.directory}/maven-status</directory>
                      <includes>
                        <include>**/inputFiles.lst</include>
                      </includes>
                    </fileset>
                  </filesets>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${formatter.version}</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-classfile,-processing,-try,-exports,-requires-automatic,-requires-transitive-automatic</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <!-- The last version that runs on JDK 17. -->
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -XepOpt:NullAway:AnnotatedPackages=dev.pronto ${nullaway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <!-- Parameters and results are described in prose, where they need it. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <bottom>Licensed under Apache-2.0.</bottom>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

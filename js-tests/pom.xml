<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pronto</groupId>
    <artifactId>pronto-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pronto-js-tests</artifactId>
  <name>Pronto parity suite</name>
  <description>Tests written once and run on every engine.</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-browser-harness</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Only so that Maven builds the plugin first. -->
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-await</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.pronto</groupId>
              <artifactId>pronto-await</artifactId>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Mutates core, and runs this module's tests on the JVM against each mutant. -->
      <id>mutation</id>
      <properties>
        <mutate>dev.pronto.*</mutate>
      </properties>
      <dependencies>
        <dependency>
          <!-- PIT takes its mutants from the modules that this one names. -->
          <groupId>dev.pronto</groupId>
          <artifactId>pronto-core</artifactId>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.20.4</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutate}</targetClasses>
              <excludedClasses>dev.pronto.harness.*,dev.pronto.await.*,dev.pronto.jvm.*,dev.pronto.js.*</excludedClasses>
              <targetTests>dev.pronto.parity.*</targetTests>
              <!-- These take seconds each, or start processes that would not hold the mutant. -->
              <excludedTestClasses>*.DepthTest,*.StreamBundleTest,*.process.*,*.random.*</excludedTestClasses>
              <jvmArgs>-Dparity=jvm,-Xmx512m,-XX:+UseSerialGC,-XX:TieredStopAtLevel=1</jvmArgs>
              <timeoutConstant>1000</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

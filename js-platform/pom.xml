<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pronto</groupId>
    <artifactId>pronto-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pronto-js</artifactId>
  <name>Pronto for JavaScript</name>
  <description>Pronto's scheduler for TeaVM in browsers and Node, and bridges to Promise and AbortSignal.</description>

  <dependencies>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-jso-apis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <!-- Two hooks for the TeaVM compiler use jars that share a package, so cannot be required. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-reads=dev.pronto.js=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <additionalOptions>--add-reads dev.pronto.js=ALL-UNNAMED</additionalOptions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

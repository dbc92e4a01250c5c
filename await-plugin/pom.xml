<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pronto</groupId>
    <artifactId>pronto-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pronto-await</artifactId>
  <name>Pronto await plugin</name>
  <description>The javac plugin that rewrites Async.async blocks into state machines.</description>

  <dependencies>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-jvm</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

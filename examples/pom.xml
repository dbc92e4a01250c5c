<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pronto</groupId>
    <artifactId>pronto-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pronto-examples</artifactId>
  <name>Pronto examples</name>
  <description>Programs that use the public API on both platforms.</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pronto</groupId>
      <artifactId>pronto-js</artifactId>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <scope>provided</scope>
    </dependency>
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
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.teavm</groupId>
            <artifactId>teavm-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>demo</id>
                <goals>
                  <goal>compile</goal>
                </goals>
                <configuration>
                  <mainClass>dev.pronto.examples.orders.NodeMain</mainClass>
                  <targetFileName>demo.mjs</targetFileName>
                  <jsModuleType>ES2015</jsModuleType>
                  <optimizationLevel>ADVANCED</optimizationLevel>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>demo-on-the-jvm</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>dev.pronto.examples.orders.JvmMain</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>demo-in-node</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>node</executable>
                  <arguments>
                    <argument>-e</argument>
                    <argument>import('./target/javascript/demo.mjs').then(demo => demo.main([]))</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>peers</groupId><artifactId>peers</artifactId><version>1</version></parent>
  <artifactId>ferry</artifactId>
  <dependencies>
    <dependency><groupId>peers</groupId><artifactId>core</artifactId><version>1</version></dependency>
    <dependency><groupId>dev.ferry</groupId><artifactId>ferry-client</artifactId><version>0.1.0</version></dependency>
  </dependencies>
</project>

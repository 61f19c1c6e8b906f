<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ferry</groupId>
    <artifactId>ferry</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>ferry-writer-sink</artifactId>
  <description>The transactional writer and the ledger's decisions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-runtime</artifactId>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.ferry</groupId>
    <artifactId>ferry</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>ferry-postgres-target</artifactId>
  <description>Applies accepted runs to PostgreSQL, each in one transaction.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <!-- The driver's classes carry these annotations, and javac warns if it cannot find them. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>4.5.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

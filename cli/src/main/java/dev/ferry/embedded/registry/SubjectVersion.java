package dev.ferry.embedded.registry;

/** A schema as one version of a subject, in the shape that the REST API gives it. */
record SubjectVersion(String subject, int version, int id, String schema) {}

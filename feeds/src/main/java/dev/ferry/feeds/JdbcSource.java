package dev.ferry.feeds;

/** A SQL query. */
public record JdbcSource(String url) implements Source {}

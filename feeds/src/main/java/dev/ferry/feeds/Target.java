package dev.ferry.feeds;

/** A PostgreSQL database that a feed's accepted runs are applied to. */
public record Target(String name, String url) {}

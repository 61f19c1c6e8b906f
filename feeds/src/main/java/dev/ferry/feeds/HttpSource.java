package dev.ferry.feeds;

/** A JSON API. */
public record HttpSource(String url) implements Source {}

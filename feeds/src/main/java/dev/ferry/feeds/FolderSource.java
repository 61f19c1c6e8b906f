package dev.ferry.feeds;

/** A drop folder. */
public record FolderSource(String folder) implements Source {}

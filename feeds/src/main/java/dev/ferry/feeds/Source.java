package dev.ferry.feeds;

/** Where Ferry itself gets a feed's runs. Texts may hold {@code ${env:NAME}}. */
public sealed interface Source permits FolderSource, PullSource {}

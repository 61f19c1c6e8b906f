package dev.ferry.writer.core;

/**
 * How far a writer has come in its partition.
 *
 * @param resumeAt the oldest message that is still needed; a restart reads from here
 * @param seenTo alerts below this offset have been sent, so a restart skips them
 */
public record Checkpoint(long resumeAt, long seenTo) {}

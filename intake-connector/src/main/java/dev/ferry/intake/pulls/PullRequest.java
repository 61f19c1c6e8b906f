package dev.ferry.intake.pulls;

import org.jspecify.annotations.Nullable;

/**
 * Asks for one pull.
 *
 * @param from a cursor to start from in place of the ledger's
 * @param allowShrink lets a {@code replace} run through that {@code maxShrink} would stop
 */
public record PullRequest(
    String run, @Nullable String from, @Nullable String submitter, boolean allowShrink) {}

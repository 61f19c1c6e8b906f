package dev.ferry.intake.pulls;

import org.jspecify.annotations.Nullable;

/**
 * Asks for one pull.
 *
 * @param named a user chose {@code run}, so that it alone tells this run from others
 * @param from a cursor to start from in place of the ledger's
 * @param allowShrink lets a {@code replace} run through that {@code maxShrink} would stop
 */
public record PullRequest(
    String run,
    boolean named,
    @Nullable String from,
    @Nullable String submitter,
    boolean allowShrink) {}

/**
 * Turns the producers' events into chunks and seals.
 *
 * <p>{@code EventBatch} is the core: it reads the events of one poll, in JSON or Avro, and groups
 * their rows. {@code IntakeSession} is its shell: it sends what the batch gives, with the
 * watermarks and the reports of bad events, in the transaction that commits the poll's offsets.
 */
@NullMarked
package dev.ferry.intake.events;

import org.jspecify.annotations.NullMarked;

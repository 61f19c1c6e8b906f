/**
 * The messages between stages. Rows travel in chunks, because a Kafka record costs more than
 * checking a row; every message of a feed takes the same partition of each internal topic.
 *
 * <pre>
 * intake      RawChunk, Seal      normalizer      TypedChunk, Seal      validator
 * validator   StagedChunk, Verdict      writer
 * </pre>
 */
@NullMarked
package dev.ferry.wire;

import org.jspecify.annotations.NullMarked;

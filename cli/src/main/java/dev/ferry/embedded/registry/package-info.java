/**
 * A schema registry for Avro that needs nothing but Kafka.
 *
 * <p>Its state is a log of changes in one partition. A process decides on a change against the
 * state that it has read, and appends it with that state's revision. Every reader applies only the
 * first change of each revision, and whoever lost decides again. So any number of processes agree
 * with no leader, and since the log holds decisions, no later version of Avro can alter an ID.
 */
@NullMarked
package dev.ferry.embedded.registry;

import org.jspecify.annotations.NullMarked;

/** The writer's logic for one partition, between a log to read and a transaction to fill. */
@NullMarked
package dev.ferry.writer.core;

import org.jspecify.annotations.NullMarked;

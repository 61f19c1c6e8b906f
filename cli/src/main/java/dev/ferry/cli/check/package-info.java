/** The pipeline's cores in one process with no Kafka, for a verdict that publishes nothing. */
@NullMarked
package dev.ferry.cli.check;

import org.jspecify.annotations.NullMarked;

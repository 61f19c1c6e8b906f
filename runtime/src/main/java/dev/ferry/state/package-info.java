/** The state that a stage's core keeps, behind an interface that knows nothing of Kafka. */
@NullMarked
package dev.ferry.state;

import org.jspecify.annotations.NullMarked;

/** What a pull needs from a kind of source. */
@NullMarked
package dev.ferry.intake.pulls.extract;

import org.jspecify.annotations.NullMarked;

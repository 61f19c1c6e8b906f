/** What the long-running parts of a pipeline have in common. */
@NullMarked
package dev.ferry.stage;

import org.jspecify.annotations.NullMarked;

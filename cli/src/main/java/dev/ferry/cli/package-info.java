/** The {@code ferry} command: a class for each subcommand, and what they print. */
@NullMarked
package dev.ferry.cli;

import org.jspecify.annotations.NullMarked;

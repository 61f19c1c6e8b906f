/** Gets a command its pipeline: a cluster, a running {@code serve}, or one started on the spot. */
@NullMarked
package dev.ferry.cli.pipeline;

import org.jspecify.annotations.NullMarked;

/** The HTTP API under {@code /api}, which {@code openapi.json} describes. */
@NullMarked
package dev.ferry.console.api;

import org.jspecify.annotations.NullMarked;

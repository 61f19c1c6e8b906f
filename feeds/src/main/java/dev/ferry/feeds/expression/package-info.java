/** CEL expressions over one row, for rules and computed fields. Only this package knows CEL. */
@NullMarked
package dev.ferry.feeds.expression;

import org.jspecify.annotations.NullMarked;

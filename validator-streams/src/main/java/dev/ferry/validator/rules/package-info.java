/** What can be judged of one row alone: its fields' constraints, its rules and its transform. */
@NullMarked
package dev.ferry.validator.rules;

import org.jspecify.annotations.NullMarked;

/** What Ferry runs itself when it is given no cluster. */
@NullMarked
package dev.ferry.embedded;

import org.jspecify.annotations.NullMarked;

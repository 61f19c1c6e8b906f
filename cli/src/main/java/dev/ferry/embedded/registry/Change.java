package dev.ferry.embedded.registry;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of the registry's history, as it is stored. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Change.Registered.class, name = "registered"),
  @JsonSubTypes.Type(value = Change.Deleted.class, name = "deleted"),
  @JsonSubTypes.Type(value = Change.LevelSet.class, name = "level")
})
sealed interface Change {

  record Registered(SubjectVersion version) implements Change {}

  record Deleted(String subject, List<Integer> versions, boolean permanent) implements Change {}

  /** A level of null goes back to the default; see {@link RegistryState#ALL_SUBJECTS}. */
  record LevelSet(String subject, @Nullable Compatibility level) implements Change {}
}

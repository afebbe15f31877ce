import type { ReactNode } from "react";
import type { ExerciseLevel } from "../../core/exercises";
import { choicesOf, LEVELS } from "../../exercises/view";
import { SelectField } from "../../ui/Field";

export function LevelField(props: { value: ExerciseLevel; onChange: (level: ExerciseLevel) => void }): ReactNode {
  return (
    <SelectField
      label="Difficulty"
      choices={choicesOf(LEVELS)}
      hint="Words of 8 and 16 bits are in hex. Kinds that are always in decimal get longer numbers."
      {...props}
    />
  );
}

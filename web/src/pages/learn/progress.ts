import * as z from "../../app/schema";
import { stored } from "../../app/storage";

/** The ids of the lessons whose last part the reader has reached. */
export const finishedLessons = stored<string[]>("lessons", "your progress in the lessons", [], (value) =>
  z.array(z.string()).parse(value),
);

import init, * as api from "../../generated/experiments/experiments";
import { serve } from "./serve";

serve(init(), api);

import init, * as api from "../../generated/algorithms/algorithms";
import { serve } from "./serve";

serve(init(), api);

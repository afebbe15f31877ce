import init, * as api from "../../generated/processors/processors";
import { serve } from "./serve";

serve(init(), api);

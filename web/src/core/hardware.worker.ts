import init, * as api from "../../generated/hardware/hardware";
import { serve } from "./serve";

serve(init(), api);

// For consumers whose `lib` knows Float16Array.
import { Float16Array as Exported, tensor } from 'demifloat';

export const native: Float16Array = new Exported(2);
export const data: Float16Array = tensor(new Float16Array(2), 'float16').data;

export const help = `Usage:
  demifloat convert INPUT OUTPUT --to DTYPE [--from DTYPE] [--saturate]
                    [--keep GLOB]... [--force] [--json]
  demifloat inspect FILE [--from DTYPE] [--json]
  demifloat explain NUMBER|0xBITS [--dtype DTYPE] [--json]

Commands:
  convert  Change the float tensors of a .safetensors, .npy or .npz file to
           DTYPE, with no scaling, and report what rounding lost. OUTPUT's
           extension picks its format.
  inspect  List each tensor's dtype, shape, range and NaN count, and the narrow
           formats that hold it without overflow.
  explain  Show a number's bits in each narrow format, or what bits stand for.

Options:
  --to DTYPE     the float dtype to convert to
  --from DTYPE   the dtype of opaque elements, as which NumPy saves bfloat16
                 and float8
  --saturate     clamp overflow and infinities to the largest finite value
  --keep GLOB    leave the tensors that match as they are, as in '*norm*'
  --force        replace OUTPUT if it exists; it may be INPUT
  --dtype DTYPE  explain in this format only
  --json         print JSON
  -h, --help     print this
  -v, --version  print the version

Float dtypes, in any letter case:
  float16 (half, fp16, f16)   float8_e4m3fn (e4m3)   float32 (fp32, f32)
  bfloat16 (bf16)             float8_e5m2 (e5m2)     float64 (fp64, f64)

Example:
  demifloat convert model.safetensors small.safetensors --to bf16`;

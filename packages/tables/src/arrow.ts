// Loaded only when draws are. Once bundled, the library's own module would load with a default export alone.
export { columnFromArray, tableFromColumns, tableFromIPC, tableToIPC } from "@uwdata/flechette";

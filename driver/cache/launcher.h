#pragma once

/// What the program rcc calls in the compiler's library, which is in the folder `resources`.
extern "C" [[gnu::visibility("default")]] int rcc_main(const char* resources, int argc,
                                                       const char** argv);

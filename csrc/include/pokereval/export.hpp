#pragma once

#if !defined(_WIN32)
#define POKEREVAL_API __attribute__((visibility("default")))
#elif defined(pokereval_EXPORTS)
#define POKEREVAL_API __declspec(dllexport)
#else
#define POKEREVAL_API __declspec(dllimport)
#endif

// Marks a function that changes nothing, so that a loop which may call it keeps its registers.
#ifdef __GNUC__
#define POKEREVAL_PURE __attribute__((pure))
#else
#define POKEREVAL_PURE
#endif

#pragma once

#if !defined(_WIN32)
#define POKEREVAL_API __attribute__((visibility("default")))
#elif defined(pokereval_EXPORTS)
#define POKEREVAL_API __declspec(dllexport)
#else
#define POKEREVAL_API __declspec(dllimport)
#endif

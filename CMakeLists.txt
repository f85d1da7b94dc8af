cmake_minimum_required(VERSION 3.26...4.0)
project(pokereval LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  # Fused multiply-adds would round differently from one processor to another.
  add_compile_options(-Wall -Wextra -ffp-contract=off)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Lets exported functions be inlined, and stops GCC from packing a hand's two words into a vector
  # only to unpack them again.
  add_compile_options(-fno-semantic-interposition -fno-tree-slp-vectorize)
  # These add a few numbers side by side, where the packing pays.
  set_source_files_properties(
    csrc/lib/equity/exact/sweep.cpp csrc/lib/solver/showdown.cpp csrc/lib/kernels/solver/portable.cpp
    csrc/lib/casino/draws.cpp
    PROPERTIES COMPILE_OPTIONS -ftree-slp-vectorize SKIP_PRECOMPILE_HEADERS ON)
  # Without this, GCC vectorises no loop that chooses between floats. No result changes.
  file(GLOB preflop_sources CONFIGURE_DEPENDS csrc/lib/solver/preflop/*.cpp)
  set_source_files_properties(
    ${preflop_sources} PROPERTIES COMPILE_OPTIONS "-fno-trapping-math;-ftree-slp-vectorize" SKIP_PRECOMPILE_HEADERS ON)
  # Regrouping these long sums takes more registers than there are.
  set_source_files_properties(
    csrc/lib/kernels/ranking/avx2.cpp csrc/lib/kernels/ranking/portable.cpp
    PROPERTIES COMPILE_OPTIONS -fno-tree-reassoc SKIP_PRECOMPILE_HEADERS ON)
endif()

set(POKEREVAL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(POKEREVAL_TABLEGEN tablegen CACHE STRING "For a cross build, a tablegen that runs on this machine")
option(POKEREVAL_CHECK "Also build check_core, which tests the core without Python" OFF)

add_executable(tablegen csrc/tablegen/main.cpp csrc/tablegen/derive.cpp csrc/tablegen/statement.cpp)
target_include_directories(tablegen PRIVATE csrc/include)
add_custom_command(
  OUTPUT generated_tables.cpp
  COMMAND ${POKEREVAL_TABLEGEN} generated_tables.cpp
  DEPENDS ${POKEREVAL_TABLEGEN}
  COMMENT "Generating the lookup tables")

if(POKEREVAL_SANITIZE)
  add_compile_options(-fsanitize=${POKEREVAL_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${POKEREVAL_SANITIZE})
endif()

# Shared, so that both extension modules use one copy of the tables.
find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/lib/*.cpp)
add_library(pokereval SHARED ${sources} generated_tables.cpp)
target_include_directories(
  pokereval
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/csrc/include>
  PRIVATE csrc/lib)
target_compile_features(pokereval PUBLIC cxx_std_20)
target_link_libraries(pokereval PRIVATE Threads::Threads)
# Reading these again for each file is slow. But ccache and clang-tidy cannot use them precompiled.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  target_precompile_headers(
    pokereval PRIVATE <algorithm> <array> <atomic> <bit> <cmath> <functional> <map> <memory>
    <numeric> <optional> <span> <stdexcept> <string> <vector>)
endif()

if(POKEREVAL_CHECK)
  add_executable(check_core tests/check_core.cpp)
  target_include_directories(check_core PRIVATE csrc/lib)
  target_link_libraries(check_core PRIVATE pokereval)
endif()

if(SKBUILD)
  # Ninja runs more jobs than there are cores. The spare one starts the bindings at once, which
  # would otherwise come last and leave the other cores idle.
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set_property(GLOBAL APPEND PROPERTY JOB_POOLS core=${cores})
  set_target_properties(pokereval PROPERTIES JOB_POOL_COMPILE core)
  add_subdirectory(csrc/bindings)
  set(libraries pokereval)
  set(programs pokereval)
  set(headers pokereval/include)
  set(package pokereval/cmake)
else()
  set(libraries lib)
  set(programs bin)
  set(headers include)
  set(package lib/cmake/pokereval)
endif()

install(
  TARGETS pokereval
  EXPORT pokereval
  LIBRARY DESTINATION ${libraries}
  ARCHIVE DESTINATION ${libraries}
  RUNTIME DESTINATION ${programs}
  INCLUDES
  DESTINATION ${headers})
install(DIRECTORY csrc/include/ DESTINATION ${headers})
install(
  EXPORT pokereval
  NAMESPACE pokereval::
  FILE pokereval-config.cmake
  DESTINATION ${package})

cmake_minimum_required(VERSION 3.26)
project(pokereval_examples LANGUAGES CXX)

find_package(pokereval CONFIG REQUIRED)
foreach(example count_hands equity)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE pokereval::pokereval)
endforeach()

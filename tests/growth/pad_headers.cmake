# cmake -DHEADERS=folder -DOUTPUT=folder [-DPADDING=bytes] -P pad_headers.cmake
# Lists the public headers' structs in OUTPUT/structs.inl. With PADDING, it also copies the headers
# to OUTPUT/raysalvo as a later release might have them: each growable struct is that much longer.
cmake_minimum_required(VERSION 3.21)

# Every other struct is taken to be growable, so a new one cannot be overlooked.
set(frozen rsv_vec3 rsv_quat rsv_transform rsv_bounds rsv_body_id rsv_time rsv_error rsv_filter
  rsv_turn rsv_item)

set(structs "")
file(GLOB headers RELATIVE ${HEADERS} ${HEADERS}/raysalvo/*.h)
foreach(header IN LISTS headers)
  file(READ ${HEADERS}/${header} text)
  string(REGEX MATCHALL "struct( +[a-z0-9_]+)?[ \n]*{" openings "${text}")
  string(REGEX MATCHALL "\n} rsv_[a-z0-9_]+" closings "${text}")
  list(LENGTH openings opened)
  list(LENGTH closings closed)
  if(NOT opened EQUAL closed)
    message(FATAL_ERROR "${header} has a struct that does not end in a line `} rsv_name;`")
  endif()
  string(REPLACE "\n} " "" names "${closings}")
  foreach(name IN LISTS names)
    if(name IN_LIST frozen)
      string(APPEND structs "FROZEN(${name})\n")
    else()
      string(APPEND structs "GROWABLE(${name})\n")
      string(REPLACE "\n} ${name};" "\n    uint8_t later_fields[${PADDING}];\n} ${name};" text "${text}")
    endif()
  endforeach()
  if(PADDING)
    file(WRITE ${OUTPUT}/${header} "${text}")
  endif()
endforeach()
file(WRITE ${OUTPUT}/structs.inl "${structs}")

# Fails unless COMMAND prints what the file PICTURE holds.
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE drawn ENCODING UTF-8 COMMAND_ERROR_IS_FATAL ANY)
file(READ ${PICTURE} kept)
if(NOT drawn STREQUAL kept)
  message(FATAL_ERROR "The picture is out of date. Draw it again: ${COMMAND} > ${PICTURE}")
endif()

import package::bad_common::Frame;
import package::nowhere::Thing;

var<private> thing: Thing;
